import type { SearchResult } from '../../shared/book.ts'
import type { CodeBook } from './code-book.ts'

export function searchCodes(book: CodeBook, query: string, limit = 20): SearchResult[] {
  const sql =
    'SELECT code, title, billable FROM codes WHERE instr(lower(code || title), ?) ORDER BY length(title) LIMIT ?'
  return book
    .query<{ code: string; title: string; billable: number }>(sql, query.toLowerCase(), limit)
    .map((row) => ({ ...row, billable: row.billable === 1, why: 'Title' }))
}
