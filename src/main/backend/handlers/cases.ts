import type { casesContract } from '../../../shared/contract/cases.ts'
import type { Handlers } from '../../../shared/contract/request.ts'
import { auditLog, logEvent } from '../../cases/audit.ts'
import { getCase, saveWork } from '../../cases/cases.ts'
import { summarize } from '../../cases/outcomes.ts'
import { amendCase, checkCase, signCase, signedVersions } from '../../cases/sign-off.ts'
import { listCases, nextToCode } from '../../cases/worklist.ts'
import type { Context } from '../context.ts'

export function caseHandlers({ host, session, runner }: Context): Handlers<typeof casesContract> {
  const changed = (id: string) => void host.emit('cases.changed', { id })
  return {
    'cases.list': (query) => listCases(session.store, query),
    'cases.open': ({ id }) => {
      const opened = getCase(session.store, id)
      logEvent(session.store, id, 'viewed')
      runner.bringForward(id)
      return opened
    },
    'cases.get': ({ id }) => getCase(session.store, id),
    'cases.nextToCode': ({ id }) => nextToCode(session.store, id),
    'cases.saveWork': ({ id, work, action }) => saveWork(session.store, id, work, action),
    'cases.check': ({ id }) => checkCase(getCase(session.store, id)),
    'cases.sign': ({ id }) => {
      runner.refuseIfRunning(id)
      signCase(session.store, id)
      changed(id)
    },
    'cases.amend': ({ id, reason }) => {
      amendCase(session.store, id, reason)
      changed(id)
    },
    'cases.history': ({ id }) => ({ versions: signedVersions(session.store, id), log: auditLog(session.store, id) }),
    'cases.summary': ({ since }) => summarize(session.store, since),
  }
}
