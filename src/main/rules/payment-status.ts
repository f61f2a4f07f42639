import type { PaymentStatus } from '../../shared/book.ts'
import type { CodeBook } from '../reference/code-book.ts'
import { ccLevel, hccsOf, isCcExcluded } from '../reference/companion-lists.ts'

export function paymentStatus(book: CodeBook, code: string, principal?: string | null): PaymentStatus {
  const level = ccLevel(book, code) ?? null
  const excluded = Boolean(level && principal && (code === principal || isCcExcluded(book, code, principal)))
  return { level, excluded, hccs: hccsOf(book, code), poaExempt: book.isPoaExempt(code) }
}
