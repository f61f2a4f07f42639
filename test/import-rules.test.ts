import { spawnSync } from 'node:child_process'
import { resolve } from 'node:path'
import { expect, test } from 'vitest'
import { folderOf } from './support/scratch.ts'

function cruiseFiles(files) {
  const cwd = folderOf(Object.entries(files).map(([name, bytes]) => ({ name, bytes })))
  const tool = resolve('node_modules/dependency-cruiser/bin/dependency-cruiser.mjs')
  return spawnSync(process.execPath, [tool, '--config', resolve('.dependency-cruiser.cjs'), 'src'], {
    cwd,
    encoding: 'utf8',
  })
}

const cruise = (from, to) =>
  cruiseFiles({
    [`src/${from}/a.ts`]: `import { b } from '${'../'.repeat(from.split('/').length)}${to}/b.ts'\nexport const a: number = b`,
    [`src/${to}/b.ts`]: 'export const b = 1',
  })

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

test('two modules may not import each other', () => {
  const files = { 'src/renderer/a.ts': "import './b.ts'", 'src/renderer/b.ts': "import './a.ts'" }
  expect(cruiseFiles(files)).toMatchObject({ status: 1, stdout: expect.stringContaining('import-cycle') })
})
