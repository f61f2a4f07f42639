import { writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { leadterm } from '../../../test/support/cli.ts'
import { folderOf, useEmptyHome, useMirror, zipOf } from '../../../test/support/scratch.ts'
import { smallRelease } from '../../../test/support/small-release.ts'
import { currentYears } from '../reference/import/download.ts'
import { releasePath } from '../reference/releases.ts'

const ids = ({ rows }) => rows().map(({ id }) => id)

test('install prints releases on standard output and progress on standard error; list names a damaged one', async () => {
  useEmptyHome()
  const installed = await leadterm([
    'reference',
    'install',
    folderOf(smallRelease(2026)),
    folderOf(smallRelease(2027)),
    '--json',
  ])
  expect(ids(installed)).toEqual(['FY2026', 'FY2027'])
  expect(installed.stderr).toContain('FY2026: reading Code list')

  writeFileSync(releasePath('FY2027'), 'not a database')
  const listed = await leadterm(['reference', 'list', '--json'])
  expect([listed.exitCode, ids(listed)]).toEqual([1, ['FY2026']])
  expect(listed.stderr).toMatch(/FY2027.* is damaged .* Install it again/)
})

test('install with no argument downloads the current releases', async () => {
  useEmptyHome()
  const years = currentYears()
  await useMirror(
    Object.fromEntries(
      years.map((year) => [`/${year}-code-descriptions-tabular-order.zip`, zipOf(smallRelease(year))]),
    ),
  )
  expect(ids(await leadterm(['reference', 'install', '--json']))).toEqual(years.map((year) => `FY${year}`))
})

test.each([
  [['no-such-folder'], 1, 'no-such-folder cannot be read'],
  [['--year', 'next'], 2, 'Give a fiscal year'],
  [['folder', '--year', '2027'], 2, 'files state their own year'],
])('install %s exits with %i', async (args, exitCode, message) => {
  expect(await leadterm(['reference', 'install', ...args])).toMatchObject({
    exitCode,
    stderr: expect.stringContaining(message),
  })
})
