import type { Handlers } from '../../../shared/contract/request.ts'
import type { Session, sessionContract } from '../../../shared/contract/session.ts'
import type { Context } from '../context.ts'

export function sessionHandlers({ host, session, runner }: Context): Handlers<typeof sessionContract> {
  function resumed(started: Session): Session {
    if (started.state === 'open') runner.workThroughQueue()
    return started
  }
  return {
    'session.start': () => session.start().then(resumed),
    'session.unlock': ({ passphrase }) => resumed(session.unlock(passphrase)),
    'session.workWithoutSaving': () => session.workWithoutSaving(),
    'session.setMenu': (items) => host.setMenu(items),
  }
}
