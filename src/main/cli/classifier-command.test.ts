import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { leadterm } from '../../../test/support/cli.ts'
import { folderOf } from '../../../test/support/scratch.ts'

async function convert(files, ...args) {
  const folder = folderOf(Object.entries(files).map(([name, bytes]) => ({ name, bytes })))
  const paths = [...args, '--out', 'out.jsonl'].map((word) => (word.startsWith('--') ? word : join(folder, word)))
  const result = await leadterm(['classifier', 'notes', ...paths])
  return { ...result, written: existsSync(paths.at(-1)) ? readFileSync(paths.at(-1), 'utf8') : undefined }
}

test('a bad row is named and the others are written', async () => {
  const { exitCode, stderr, written } = await convert(
    { 'a.csv': 'id,text,codes\n1,Gout.,m109; I10\n2,Colitis.,' },
    'a.csv',
  )
  expect([exitCode, stderr]).toEqual([1, expect.stringMatching(/^2: +The row has no "codes"/)])
  expect(JSON.parse(written)).toMatchObject({ text: 'Gout.', codes: [{ code: 'M10.9' }, { code: 'I10' }] })
})

test("MIMIC-IV's two files are joined", async () => {
  const files = { 'n.csv': 'hadm_id,text\n7,Gout.', 'd.csv': 'hadm_id,seq_num,icd_code,icd_version\n7,1,M109,10' }
  const { written } = await convert(files, 'n.csv', '--diagnoses', 'd.csv')
  expect(JSON.parse(written)).toMatchObject({ id: '7', text: 'Gout.', codes: [{ code: 'M10.9' }] })
})

test('no file is written over, and none is left by a failed run', async () => {
  expect(await convert({ 'out.jsonl': 'kept' }, 'out.jsonl')).toMatchObject({ exitCode: 1, written: 'kept' })
  expect(await convert({}, 'absent.csv')).toMatchObject({ exitCode: 1, written: undefined })
})
