import { formatCode } from '../../../shared/code.ts'
import type { bookContract } from '../../../shared/contract/book.ts'
import type { Handlers } from '../../../shared/contract/request.ts'
import { Failure } from '../../../shared/failure.ts'
import { bookFor } from '../../reference/releases.ts'
import { searchCodes } from '../../reference/search.ts'

const MAX_ALTERNATIVES = 200

export const bookHandlers: Handlers<typeof bookContract> = {
  'book.release': ({ date }) => bookFor(date).release,
  'book.search': ({ date, query }) => searchCodes(bookFor(date), query),
  'book.facts': ({ date, code }) => {
    const book = bookFor(date)
    const entry = book.entry(formatCode(code))
    if (!entry) throw new Failure(`${code} is not a code in ${book.release.id}. Search for the condition instead.`)
    return { code: entry.code, title: entry.title, billable: entry.billable, poaExempt: book.isPoaExempt(entry.code) }
  },
  'book.alternatives': ({ date, code }) => {
    const book = bookFor(date)
    const entry = book.nearestEntry(formatCode(code))
    if (!entry) return []
    // The codes beside one with a 7th character differ only in that, so its neighbours are two levels up.
    const [, parent = entry.code, grandparent = parent] = book.lineage(entry.code).filter((id) => book.entry(id))
    const stem = entry.billable ? (entry.code.length === 8 ? grandparent : parent) : entry.code
    return book
      .billableUnder(stem)
      .slice(0, MAX_ALTERNATIVES)
      .map(({ code, title }) => ({ code, title, billable: true, why: '' }))
  },
}
