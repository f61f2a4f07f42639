import { expect, it } from 'vitest'
import { attempt, gold } from '../../../test/support/evaluation.ts'
import { runStudy } from './run-study.ts'

const notes = ['a', 'b', 'c', 'd'].map((id) => gold(id, ['I10'], { note: { text: id, setting: 'inpatient' } }))
const result = (status = 'complete', turns = 1) => attempt(['I10'], { status, usage: { turns } }).result

function study() {
  const saved = new Map()
  const calls = []
  const run = (answer = () => result(), more = {}) =>
    runStudy({
      notes,
      arms: [{ engine: 'direct', ablations: [] }],
      optionsFor: () => ({ connection: { provider: 'openai', model: 'small' } }),
      async code(_, note, options) {
        calls.push(note.text)
        return answer(note, options)
      },
      store: { get: (slot) => saved.get(slot.fingerprint), put: (slot, value) => saved.set(slot.fingerprint, value) },
      concurrency: 1,
      signal: new AbortController().signal,
      onProgress() {},
      ...more,
    })
  return { run, calls }
}

it('resumes a stopped run, coding again only the note that was cut short', async () => {
  const { run, calls } = study()
  const stop = new AbortController()
  const stopAtC = ({ text }) => {
    if (text === 'c') stop.abort(new Error('Stopped'))
    return result(text === 'c' ? 'partial' : 'complete')
  }
  await expect(run(stopAtC, { signal: stop.signal })).rejects.toThrow('Stopped')
  const progress = []
  await run(undefined, { onProgress: (now) => progress.push(now) })
  expect(calls.join('')).toBe('abccd')
  expect(progress.at(-1)).toEqual({ done: 4, total: 4, reused: 2 })
})

it('keeps a failure that was paid for until asked to retry, and never one that was free', async () => {
  const { run, calls } = study()
  await run(({ text }) => (text === 'a' ? result('partial') : text === 'b' ? result('failed', 0) : result()))
  await run()
  await run(undefined, { retryFailed: true })
  expect(calls.join('')).toBe('abcdba')
})

it('gives each ablation and model its own options and its own saved attempts', async () => {
  const { run } = study()
  const seen = []
  const arms = [
    { engine: 'agent-classic', ablations: [] },
    { engine: 'agent-classic', ablations: ['no-priming'] },
    { engine: 'agent-classic', ablations: ['no-sequencing'] },
    { engine: 'agent-classic', ablations: [], model: 'large' },
  ]
  const record = (_, { priming = true, sequencing = true, connection }) =>
    seen.push([priming, sequencing, connection.model].join()) && result()
  await run(record, { arms, notes: notes.slice(0, 1) })
  expect(seen).toEqual(['true,true,small', 'false,true,small', 'true,false,small', 'true,true,large'])
})

it('keeps to the concurrency limit', async () => {
  let running = 0
  let most = 0
  const slow = async () => {
    most = Math.max(most, ++running)
    await new Promise((resolve) => setTimeout(resolve, 20))
    running--
    return result()
  }
  await study().run(slow, { concurrency: 2 })
  expect(most).toBe(2)
})

it('stops paying for notes once an attempt cannot be saved', async () => {
  const { run, calls } = study()
  const put = () => {
    throw new Error('Disk full')
  }
  await expect(run(undefined, { store: { get() {}, put } })).rejects.toThrow('Disk full')
  expect(calls).toEqual(['a'])
})
