import type { Encounter, Finding, Poa } from '../../shared/coding.ts'
import type { CodeBook } from '../reference/code-book.ts'

export interface CodeSet extends Encounter {
  /** In billing order: the first is the principal. */
  codes: string[]
  /** Each code's POA flag. Given at sign-off, when a missing one is an error. */
  poa?: Record<string, Poa | null>
}

export function checkCodes(book: CodeBook, { codes }: CodeSet): Finding[] {
  return codes
    .filter((code) => !book.entry(code)?.billable)
    .map((code) => ({
      rule: 'not-billable',
      severity: 'error',
      codes: [code],
      message: `${code} is not a billable code.`,
    }))
}
