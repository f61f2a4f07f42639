import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { leadterm } from '../../../test/support/cli.ts'

test('prints the query and its results as JSON', async () => {
  const { exitCode, rows } = await leadterm(['search', 'heart', 'failure', '--limit', '1', '--json'])
  expect(exitCode).toBe(0)
  expect(rows()).toMatchObject([
    { query: 'heart failure', results: [{ code: 'I50.9', title: 'Heart failure, unspecified', billable: true }] },
  ])
})

test('says so when nothing matches', async () => {
  expect(await leadterm(['search', '?!'])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('No code matches'),
  })
})

test('a batch keeps its order, and a bad row fails alone', async () => {
  const path = join(process.env.LEADTERM_HOME, 'queries.jsonl')
  const long = JSON.stringify({ query: 'x'.repeat(10_000) })
  writeFileSync(path, ['\uFEFF{"query": "chf", "id": 1}', '{', '{}', long, '', '{"query": "e119"}'].join('\r\n'))
  const { exitCode, rows } = await leadterm(['search', '--batch', path, '--json'])
  expect(exitCode).toBe(1)
  expect(rows().map(({ results, error }) => (error ? 'error' : results[0].code))).toEqual([
    'I50.9',
    'error',
    'error',
    'error',
    'E11.9',
  ])
})

test.each([[[]], [['chf', '--batch', 'a.jsonl']], [['chf', '--limit', '0']]])('%j is a wrong call', async (args) => {
  expect((await leadterm(['search', ...args])).exitCode).toBe(2)
})
