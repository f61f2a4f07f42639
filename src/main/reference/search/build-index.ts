import type { CodeBook } from '../code-book.ts'
import { allEntries, ENTRY_KINDS } from './entries.ts'
import { PostingsBuilder } from './postings.ts'
import { NONE, type SearchIndex } from './search-index.ts'
import { packTexts } from './vocabulary.ts'
import { wordingHash } from './wording.ts'

export function buildIndex(book: CodeBook): SearchIndex {
  const codes = book.query<{ code: string; title: string; billable: number }>(
    'SELECT code, title, billable FROM codes ORDER BY position',
  )
  const places = new Map(codes.map(({ code }, place) => [code, place]))
  // An Index code may be incomplete or retired.
  const placeOf = (code = ''): number => places.get(code) ?? (code.length > 3 ? placeOf(code.slice(0, -1)) : NONE)
  const builder = new PostingsBuilder()
  const familiarity = new Uint8Array(codes.length)
  const texts: string[] = []
  const columns = { kind: [], code: [], partner: [], origin: [], hash: [], refers: [], inferred: [] } as Record<
    Exclude<keyof SearchIndex['entries'], 'mass'>,
    number[]
  >

  for (const { kind, slots, codes: leadsTo, text, term, inferred } of allEntries(book, codes)) {
    builder.add(slots, leadsTo[0]?.slice(0, 3) ?? '')
    columns.kind.push(ENTRY_KINDS.indexOf(kind))
    const place = placeOf(leadsTo[0])
    columns.code.push(place)
    columns.partner.push(leadsTo[1] ? placeOf(leadsTo[1]) : NONE)
    columns.origin.push(term?.id ?? (kind === 'title' ? place : texts.push(text ?? '') - 1))
    columns.hash.push(wordingHash(text ?? (term?.parent === null ? term.title : '')))
    columns.refers.push(term?.see || term?.seeAlso ? 1 : 0)
    columns.inferred.push(inferred ? 1 : 0)
    if (kind === 'lexicon' && !inferred && place !== NONE)
      familiarity[place] = Math.min(255, (familiarity[place] ?? 0) + 1)
  }

  const { vocabulary, postings, mass } = builder.finish()
  const ends = Uint32Array.from(codes, ({ code }, place) => {
    let end = place + 1
    while (codes[end]?.code.startsWith(code)) end++
    return end
  })
  return {
    vocabulary,
    postings,
    entries: {
      kind: Uint8Array.from(columns.kind),
      code: Int32Array.from(columns.code),
      partner: Int32Array.from(columns.partner),
      origin: Int32Array.from(columns.origin),
      hash: Uint32Array.from(columns.hash),
      refers: Uint8Array.from(columns.refers),
      inferred: Uint8Array.from(columns.inferred),
      mass,
    },
    texts: packTexts(texts),
    codes: {
      names: packTexts(codes.map(({ code }) => code)),
      billable: Uint8Array.from(codes, ({ billable }) => billable),
      extended: Uint8Array.from(codes, ({ code }) => (code.length === 8 ? 1 : 0)),
      vague: Uint8Array.from(codes, ({ title }) => title.match(/unspecified|uncomplicated|without/gi)?.length ?? 0),
      ends,
      familiarity,
    },
  }
}
