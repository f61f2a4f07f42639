import type { Handlers } from '../../../shared/contract/request.ts'
import type { runsContract } from '../../../shared/contract/runs.ts'
import type { Context } from '../context.ts'

export const runHandlers = ({ runner }: Context): Handlers<typeof runsContract> => ({
  'runs.start': ({ id, engine }) => void runner.run(id, engine),
  'runs.stop': ({ id }) => runner.stop(id),
  'runs.cancelBatch': () => runner.cancelBatch(),
})
