import type { Page } from '@playwright/test'

/** The Code book or the Guidelines, whichever is on screen. */
export class BookPane {
  readonly page: Page

  constructor(page: Page) {
    this.page = page
  }

  get root() {
    return this.page.locator('.book')
  }

  get heading() {
    return this.root.getByRole('heading', { level: 2 })
  }

  get focused() {
    return this.root.locator(':focus')
  }

  row(text: string) {
    return this.root.locator('[data-row]').filter({ hasText: text })
  }

  link(name: string) {
    return this.root.getByRole('button', { name, exact: true })
  }

  async find(query: string, part?: string) {
    if (part) await this.root.getByLabel('Part of the book').selectOption({ label: part })
    await this.root.getByRole('searchbox').fill(query)
  }
}
