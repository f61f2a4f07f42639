import { expect, test } from 'vitest'
import { prepareStudy } from '../../src/main/eval/prepare-study.ts'
import { MAX_NOTE_CHARACTERS } from '../../src/shared/coding.ts'
import { MAX_NOTES_IN_WINDOW } from '../../src/shared/evaluation/study.ts'
import { noteOf, openBackend } from '../support/backend.ts'
import { providerNote } from '../support/cases.ts'
import { useWorkstation } from '../support/store-files.ts'

test('a request past a limit is refused with the limit, and changes nothing', async () => {
  useWorkstation()
  const { ask, paste, includeAll, titles } = await openBackend()
  const id = await paste(noteOf('A-1'))
  await includeAll(id)
  const before = await ask('cases.get', { id })
  const decisions = Array(2001).fill(before.work.decisions[0])
  for (const [name, input, limit] of [
    ['intake.paste', { text: 'a'.repeat(50 * MAX_NOTE_CHARACTERS) }, '1,000,000'],
    ['intake.addDocument', { id, document: providerNote('a'.repeat(MAX_NOTE_CHARACTERS)) }, '1,000,000'],
    ['cases.saveWork', { id, work: { ...before.work, decisions }, action: '' }, '2000'],
    ['privacy.hold', { id, reason: 'a'.repeat(5001) }, '5000'],
    ['privacy.backUp', { passphrase: 'a'.repeat(1001) }, '1000'],
    ['book.search', { query: 'a'.repeat(501) }, '500'],
  ])
    await expect(ask(name, input)).rejects.toThrow(limit)
  expect([await titles(), await ask('cases.get', { id })]).toEqual([['Test A-1'], before])
})

test('an evaluation of too many notes is refused', async () => {
  const gold = Array.from({ length: MAX_NOTES_IN_WINDOW + 1 }, (_, id) => ({
    id: String(id),
    note: { text: 'Pneumonia' },
    codes: [{ code: 'J18.9' }],
    optional: [],
  }))
  await expect(prepareStudy({ gold, paper: false, seed: 1, maxNotes: MAX_NOTES_IN_WINDOW })).rejects.toThrow(
    'more than 5,000',
  )
})
