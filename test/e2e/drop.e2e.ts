import { writeFileSync } from 'node:fs'
import { expect, shortNote, test } from './fixtures.ts'

test('a file dropped on the window becomes the open case', async ({ workbench: { page } }, testInfo) => {
  const path = testInfo.outputPath('dropped.txt')
  writeFileSync(path, shortNote('D-1'))
  const devtools = await page.context().newCDPSession(page)
  const data = { items: [], files: [path], dragOperationsMask: 1 }
  const drag = (type) => devtools.send('Input.dispatchDragEvent', { type, x: 600, y: 300, data })
  await drag('dragEnter')
  await drag('dragOver')
  await expect(page.getByText('Drop notes to make a case of each')).toBeVisible()
  await drag('drop')
  await expect(page.getByLabel('Account number')).toHaveValue('D-1')
})
