import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { call } from '../support/model-server.ts'
import { expect, shortNote, test } from './fixtures.ts'
import { EvaluationScreen } from './pages/evaluation-screen.ts'

/** Two notes that document hyperlipidemia without its code, and are coded with a hypertension that they lack. */
function writeGold(folder: string) {
  const codes = [{ code: 'J18.9' }, { code: 'E87.6' }, { code: 'I10', evidence: 'snores loudly' }]
  mkdirSync(folder, { recursive: true })
  const rows = ['A-1', 'A-2'].map((id) => JSON.stringify({ id, text: shortNote(id), codes }))
  writeFileSync(join(folder, 'gold.jsonl'), rows.join('\n'))
  return join(folder, 'gold.jsonl')
}

test('a file is evaluated, each mistake opens its note, and the saved run leaves no text in the clear', async ({
  leadterm,
  workbench,
}, testInfo) => {
  const evaluation = await new EvaluationScreen(workbench.page).open()
  await evaluation.press('Start')
  await expect(evaluation.screen.getByRole('alert')).toContainText('No case has been signed')
  await evaluation.chooseNotes(leadterm, writeGold(testInfo.outputDir))
  expect(await workbench.accessibilityFaults()).toEqual([])
  await evaluation.press('Start')
  await expect(evaluation.overall).toContainText(/All codes.*offline.*0\.667/)
  await expect(evaluation.section('Accuracy').getByLabel('Micro-F1 with its 95% interval')).toBeVisible()
  expect(await workbench.accessibilityFaults()).toEqual([])

  await evaluation.openMistake('Most missed', 'I10')
  await expect(evaluation.note.locator('mark')).toHaveText('snores loudly')
  await evaluation.screen.getByLabel('Note', { exact: true }).selectOption('A-2')
  await expect(evaluation.note).toContainText('Test Patient A-2')
  await evaluation.openMistake('Most over-coded', 'E78.5')
  await expect(evaluation.note.locator('mark').first()).toContainText(/hyperlipidemia/i)
  await expect(evaluation.screen.locator('.trajectory [aria-current=true]').first()).toContainText('E78.5')
  expect(await workbench.accessibilityFaults()).toEqual([])

  await leadterm.answerSaveDialog(testInfo.outputPath('report.html'))
  await evaluation.press('Save HTML')
  await expect(workbench.page.getByText('The report is saved')).toBeVisible()
  expect(readFileSync(testInfo.outputPath('report.html'), 'utf8')).toMatch(/<svg.*0\.667/s)

  await leadterm.quit()
  const files = readdirSync(leadterm.home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
  expect(files.filter(({ parentPath, name }) => readFileSync(join(parentPath, name)).includes('snores'))).toEqual([])

  const again = await new EvaluationScreen((await (await leadterm.launch()).unlock()).page).open()
  await expect(again.overall).toContainText('0.667')
  await again.press('Delete')
  await again.press('Delete for good?')
  await expect(again.screen.getByRole('listitem')).toHaveCount(0)
})

test("a model's run is cancelled, and resumes after a restart without paying for a note twice", async ({
  leadterm,
  workbench,
  model,
}, testInfo) => {
  const codesPneumonia = [
    { calls: [call('search_alphabetical_index', { term: 'Pneumonia' })] },
    { calls: [call('submit_codes', { codes: [{ code: 'J18.9', evidence: ['pneumonia'], reason: 'Stated' }] })] },
  ]
  model.script.push(...codesPneumonia, { hang: true }, { status: 401 }, ...codesPneumonia)
  await workbench.chooseModel({ address: model.url })
  await workbench.closeDialog()
  const evaluation = await new EvaluationScreen(workbench.page).open()
  await evaluation.chooseNotes(leadterm, writeGold(testInfo.outputDir))
  await evaluation.screen.getByLabel('Classic agent, no priming').check()
  await evaluation.screen.getByLabel('Notes coded at once').fill('1')
  await evaluation.press('Start')
  await expect.poll(() => model.requests.length).toBe(3)
  await evaluation.press('Cancel')
  await expect(evaluation.screen.getByRole('status')).toHaveText('Stopped after 3 of 4')

  const again = await new EvaluationScreen((await (await leadterm.restart()).unlock()).page).open()
  await again.press('Resume')
  await expect(again.screen.getByRole('alert')).toContainText(/agent-classic:no-priming: .*key/)
  await again.press('Code those again')
  await expect(again.screen.getByRole('alert')).toBeHidden()
  await expect(again.section('Differences between engines')).toContainText('0.167 (')
  expect(model.requests).toHaveLength(6)
  await again.screen.getByRole('tab', { name: 'Missed and over-coded' }).click()
  await again.screen.getByRole('combobox', { name: 'Engine' }).selectOption('agent-classic:no-priming')
  await again.openMistake('Most missed', 'E87.6')
  await expect(again.screen.locator('.trajectory')).toContainText(/search alphabetical index.*submit codes/)
})

test("signed cases are the gold set, and reading one here is in its case's log", async ({ workbench }) => {
  const open = await workbench.codeNote(shortNote())
  await open.include('J18.9')
  await open.include('E87.6')
  await open.exclude('E78.5')
  await open.signOff()
  const evaluation = await new EvaluationScreen(workbench.page).open()
  await evaluation.press('Start')
  await expect(evaluation.overall).toContainText('0.800')
  await evaluation.openMistake('Most over-coded', 'E78.5')
  await expect(evaluation.note).toContainText('snores loudly')
  await workbench.closeDialog()
  await workbench.press('h')
  await expect(open.dialog).toContainText('In an evaluation')
})
