import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, shortNote, test } from './fixtures.ts'
import { PASSPHRASE } from './pages/unlock-screen.ts'

const BACKUP_PASSPHRASE = 'a passphrase for the backup'

test('an idle window locks, shows nothing of the case, and gives back what was being typed', async ({ leadterm }) => {
  const policy = join(leadterm.home, 'policy.json')
  writeFileSync(policy, '{"idleLockMinutes": 10}')
  const start = await leadterm.launch({ env: { LEADTERM_POLICY: policy } })
  const { page } = start
  await expect(page.getByText('Your administrator requires')).toBeVisible()
  const workbench = await start.choosePassphrase()
  const open = await workbench.codeNote(shortNote())
  await page.getByRole('button', { name: 'Add a document' }).click()
  await workbench.dialog.getByLabel('Text').fill('Half an addendum on pneumonia')

  await page.evaluate(() => {
    const now = Date.now
    Date.now = () => now() + 10 * 60_000
  })
  await expect(page.getByRole('heading', { name: 'Leadterm is locked' })).toBeVisible()
  expect(await page.locator('body').innerText()).not.toMatch(/pneumonia|Test Patient/i)
  await expect(page.getByRole('button')).toHaveText(['Unlock'])
  expect(await workbench.accessibilityFaults()).toEqual([])
  await start.tryPassphrase('not the passphrase')
  await expect(page.getByText('does not unlock')).toBeVisible()

  await start.tryPassphrase(PASSPHRASE)
  await expect(workbench.dialog.getByLabel('Text')).toHaveValue('Half an addendum on pneumonia')
  await workbench.closeDialog()
  await expect(open.note.locator('.current-passage')).toHaveText(/^pneumonia$/i)
  await workbench.press('ControlOrMeta+Shift+k')
  await expect(page.getByRole('heading', { name: 'Leadterm is locked' })).toBeVisible()
})

test('a case is backed up, held, deleted and restored', async ({ leadterm, workbench }, testInfo) => {
  const { page, dialog } = workbench
  const cases = workbench.worklist.getByRole('listitem')
  const open = await workbench.codeNote(shortNote())
  const backup = testInfo.outputPath('cases.backup')
  await leadterm.answerSaveDialog(backup)
  await leadterm.chooseMenuItem('Back up the cases')
  await dialog.getByLabel('Passphrase for the backup').fill(BACKUP_PASSPHRASE)
  await dialog.getByLabel('Repeat it').fill(BACKUP_PASSPHRASE)
  await workbench.press('Enter')
  await expect(dialog).toBeHidden()

  await leadterm.chooseMenuItem('Place or lift a hold')
  await open.giveReason('Payer audit')
  await leadterm.chooseMenuItem('Delete the case')
  await expect(dialog).toContainText(/cannot be deleted.*Payer audit/)
  await workbench.closeDialog()
  await leadterm.chooseMenuItem('Place or lift a hold')
  await open.giveReason('Audit closed')
  await leadterm.chooseMenuItem('Delete the case')
  await open.giveReason('Entered twice')
  await expect(cases).toHaveCount(0)
  await expect(open.note).toBeHidden()

  await workbench.press('ControlOrMeta+,')
  await dialog.getByRole('tab', { name: 'Patient data' }).click()
  await expect(dialog.getByRole('row')).toContainText(['Event', 'Entered twice', 'Backed up'])
  expect(await workbench.accessibilityFaults()).toEqual([])
  await leadterm.answerOpenDialog([backup])
  await dialog.getByRole('button', { name: 'Restore' }).click()
  await dialog.getByLabel('Passphrase of the backup').fill(BACKUP_PASSPHRASE)
  await expect(dialog.getByRole('button', { name: 'Choose the file' })).toBeDisabled()
  await dialog.getByRole('checkbox').check()
  await dialog.getByRole('button', { name: 'Choose the file' }).click()
  await expect(page.getByText('The earlier cases are in')).toBeVisible()
  await expect(cases).toHaveCount(1)

  await leadterm.quit()
  rmSync(join(leadterm.home, 'cases.key'))
  const broken = await leadterm.launch()
  await leadterm.answerOpenDialog([backup])
  await broken.page.getByRole('button', { name: 'Restore a backup' }).click()
  await broken.page.getByLabel('Passphrase of the backup').fill(BACKUP_PASSPHRASE)
  await broken.page.getByRole('checkbox').check()
  await broken.page.getByRole('button', { name: 'Choose the file' }).click()
  await expect(broken.page.getByRole('navigation', { name: 'Worklist' })).toContainText('Test Patient')
})
