import { join } from 'node:path'
import { expect, test } from 'vitest'
import { leadterm } from '../../../test/support/cli.ts'
import { folderOf } from '../../../test/support/scratch.ts'

function code(text, ...flags) {
  const folder = folderOf([{ name: 'note.txt', bytes: `${text}\nHypertension.` }])
  return leadterm(['code', join(folder, 'note.txt'), '--json', ...flags])
}

test("a note's own date picks the release, unless --date is given", async () => {
  expect((await code('Discharge date: 1999-03-04')).exitCode).toBe(1)
  expect((await code('Discharge date: 1999-03-04', '--date', '2026-03-04')).exitCode).toBe(0)
})

test('a date that could pick either of two releases is reported', async () => {
  expect((await code('Discharge date: 03/04/2026')).stderr).toContain('could be 2026-03-04 or 2026-04-03')
})
