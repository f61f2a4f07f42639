import type { Handlers } from '../../../shared/contract/request.ts'
import type { sessionContract } from '../../../shared/contract/session.ts'
import type { Context } from '../context.ts'

export const sessionHandlers = ({ host, session }: Context): Handlers<typeof sessionContract> => ({
  'session.start': () => session.start(),
  'session.unlock': ({ passphrase }) => session.unlock(passphrase),
  'session.workWithoutSaving': () => session.workWithoutSaving(),
  'session.setMenu': (items) => host.setMenu(items),
})
