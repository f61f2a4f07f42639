import { queryText } from '../../../shared/case-queries.ts'
import type { queriesContract } from '../../../shared/contract/queries.ts'
import type { Handlers } from '../../../shared/contract/request.ts'
import { logEvent } from '../../cases/audit.ts'
import { addDocument, getCase } from '../../cases/cases.ts'
import { closeQuery, openQuery, queryOf } from '../../cases/queries.ts'
import { draftQueries } from '../../cases/query-drafts.ts'
import type { Context } from '../context.ts'

export function queryHandlers({ host, session, runner }: Context): Handlers<typeof queriesContract> {
  const changed = (id: string) => void host.emit('cases.changed', { id })
  return {
    'queries.drafts': ({ id, code }) => draftQueries(getCase(session.store, id), code),
    'queries.open': ({ id, query }) => {
      openQuery(session.store, id, query)
      changed(id)
    },
    'queries.copy': async ({ id, queryId }) => {
      const queried = getCase(session.store, id)
      await host.copyText(queryText(queried, queryOf(queried, queryId)))
      logEvent(session.store, id, 'exported', 'A query, to the clipboard')
    },
    'queries.answer': ({ id, queryId, addToCase, ...outcome }) => {
      const { store } = session
      if (addToCase) runner.refuseIfRunning(id)
      store.transaction(() => {
        closeQuery(store, id, queryId, outcome)
        // Only the answer: an engine would read the question and the other choices as diagnoses.
        const text = `DIAGNOSIS:\n${outcome.answer}`
        if (addToCase) addDocument(store, id, { type: 'Query response', authorRole: 'provider', text })
      })
      changed(id)
      if (addToCase) void runner.run(id)
    },
    'queries.withdraw': ({ id, queryId, reason }) => {
      closeQuery(session.store, id, queryId, { reason })
      changed(id)
    },
  }
}
