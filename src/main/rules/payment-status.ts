import type { CodeBook } from '../reference/code-book.ts'
import { ccLevel, hccsOf, isCcExcluded } from '../reference/companion-lists.ts'

export interface PaymentStatus {
  /** What the code is as a secondary diagnosis. Null for a non-CC, or when the release lacks the list. */
  level: 'CC' | 'MCC' | null
  /** The level does not count in this set: the code is the principal, or the principal excludes it. */
  excluded: boolean
  /** CMS-HCC V28 categories. */
  hccs: number[]
  poaExempt: boolean
}

export function paymentStatus(book: CodeBook, code: string, principal?: string | null): PaymentStatus {
  const level = ccLevel(book, code) ?? null
  const excluded = Boolean(level && principal && (code === principal || isCcExcluded(book, code, principal)))
  return { level, excluded, hccs: hccsOf(book, code), poaExempt: book.isPoaExempt(code) }
}
