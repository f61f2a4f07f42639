import { randomUUID } from 'node:crypto'
import type { Case, PhysicianQuery } from '../../shared/case.ts'
import { isOpen, OPEN_CHOICES } from '../../shared/case-queries.ts'
import type { NewQuery } from '../../shared/contract/queries.ts'
import { Failure } from '../../shared/failure.ts'
import { coderName, logEvent } from './audit.ts'
import { getUnsignedCase, holdsPassages, putCase } from './cases.ts'
import type { Store } from './store.ts'

/** A bare CC or HCC passes, since providers also write them for a volume and for liver cancer. */
const PAYMENT_WORDS = /\b(MCCs?|DRGs?|RAF|HCC ?\d+|reimburs\w*|payments?|risk[- ]adjust\w*)\b|\(CC\)|\$\d/i

function putQueries(store: Store, queried: Case, queries: PhysicianQuery[], detail: string): void {
  store.transaction(() => {
    putCase(store, { ...queried, queries, status: queries.some(isOpen) ? 'on-query' : 'in-progress' })
    logEvent(store, queried.id, 'queried', detail)
  })
}

export function openQuery(store: Store, id: string, draft: NewQuery): void {
  const queried = getUnsignedCase(store, id)
  const choices = [...new Set(draft.choices).difference(new Set(OPEN_CHOICES))]
  const [payment] = PAYMENT_WORDS.exec([draft.question, ...choices].join('\n')) ?? []
  if (payment) throw new Failure(`A query must not speak of payment. Take out “${payment}”.`)
  if (!draft.indicators.length)
    throw new Failure('A query needs a clinical indicator. Keep one, or first select its words in the note.')
  if (!holdsPassages(queried, draft.indicators))
    throw new Failure('A clinical indicator is not in the case. Draft the query again.')
  const query = {
    ...draft,
    id: randomUUID(),
    choices: [...choices, ...OPEN_CHOICES],
    openedAt: new Date().toISOString(),
    openedBy: coderName(),
  }
  putQueries(store, queried, [...queried.queries, query], `Asked: ${query.question}`)
}

export function queryOf({ queries }: Case, queryId: string): PhysicianQuery {
  const query = queries.find(({ id }) => id === queryId)
  if (!query) throw new Failure('That query is not in the case. Open the case again.')
  return query
}

type Outcome = Required<Pick<PhysicianQuery, 'answer' | 'answeredBy'>> | { reason: string }

export function closeQuery(store: Store, id: string, queryId: string, outcome: Outcome): void {
  const queried = getUnsignedCase(store, id)
  const query = queryOf(queried, queryId)
  if (!isOpen(query)) throw new Failure('That query is closed. Ask a new one.')
  const closed = { ...query, ...('answer' in outcome && outcome), closedAt: new Date().toISOString() }
  const detail =
    'answer' in outcome ? `${outcome.answeredBy} answered: ${outcome.answer}` : `Withdrawn: ${outcome.reason}`
  putQueries(store, queried, queried.queries.with(queried.queries.indexOf(query), closed), detail)
}
