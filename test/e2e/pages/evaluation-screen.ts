import type { Page } from '@playwright/test'
import type { Leadterm } from './leadterm.ts'

export class EvaluationScreen {
  readonly page: Page

  constructor(page: Page) {
    this.page = page
  }

  get screen() {
    return this.page.getByRole('dialog', { name: 'Evaluation' })
  }

  get note() {
    return this.section('Note text')
  }

  /** The first row of the accuracy table. */
  get overall() {
    return this.section('Accuracy').getByRole('row').nth(1)
  }

  section(name: string) {
    return this.screen.getByRole('region', { name })
  }

  press(name: string) {
    return this.screen.getByRole('button', { name, exact: true }).click()
  }

  async open() {
    await this.page.getByRole('button', { name: 'Evaluation' }).click()
    await this.screen.waitFor()
    return this
  }

  async chooseNotes(leadterm: Leadterm, path: string) {
    await leadterm.answerOpenDialog([path])
    await this.screen.getByLabel('Coded notes').selectOption('file')
    await this.press('Choose notes…')
    await this.screen.getByText(path.split(/[\\/]/).at(-1)).waitFor()
  }

  async openMistake(list: string, code: string) {
    await this.screen.getByRole('tab', { name: 'Missed and over-coded' }).click()
    await this.section(list).getByRole('button', { name: code }).click()
  }
}
