import { spawnSync } from 'node:child_process'
import { resolve } from 'node:path'
import { expect, test } from 'vitest'
import { folderOf } from './support/scratch.ts'

function cruise(from, to) {
  const cwd = folderOf([
    {
      name: `src/${from}/a.ts`,
      bytes: `import { b } from '${'../'.repeat(from.split('/').length)}${to}/b.ts'\nexport const a: number = b`,
    },
    { name: `src/${to}/b.ts`, bytes: 'export const b = 1' },
  ])
  const tool = resolve('node_modules/dependency-cruiser/bin/dependency-cruiser.mjs')
  return spawnSync(process.execPath, [tool, '--config', resolve('.dependency-cruiser.cjs'), 'src'], {
    cwd,
    encoding: 'utf8',
  })
}

test.each([
  ['main/reference', 'main/rules', 'reference-imports-a-later-layer'],
  ['renderer', 'main/cases', 'window-imports-main'],
])('%s may not import %s', (from, to, rule) => {
  expect(cruise(from, to)).toMatchObject({ status: 1, stdout: expect.stringContaining(rule) })
})

test('a later layer may import an earlier one', () => {
  expect(cruise('main/rules', 'main/reference')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('2 modules'),
  })
})
