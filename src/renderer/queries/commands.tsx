import type { Case, PhysicianQuery } from '../../shared/case.ts'
import { isOpen } from '../../shared/case-queries.ts'
import { call } from '../api.ts'
import { isEditable, useOpenCase } from '../case/open-case.ts'
import type { Command } from '../commands/command.ts'
import { announce } from '../shell/notices.tsx'
import { showDialog } from '../ui/dialog.tsx'
import { AnswerDialog } from './answer-dialog.tsx'
import { showQueryDraft } from './query-dialog.tsx'

type QueryAction = (id: Case['id'], query: PhysicianQuery) => unknown

export const copyQuery: QueryAction = (id, query) =>
  call('queries.copy', { id, queryId: query.id }).then(() => announce('Copied the query.'))

export const askForAnswer: QueryAction = (id, query) => showDialog(<AnswerDialog id={id} query={query} />)

/** A command on the newest open query, which the Queries tab lists first. */
function queryCommand(title: string, keys: string[], action: QueryAction): Command {
  const newest = () => useOpenCase.getState().current?.queries.findLast(isOpen)
  function run(): unknown {
    const query = newest()
    return query && action(useOpenCase.getState().current?.id ?? '', query)
  }
  return { title, keys, menu: 'Case', when: () => Boolean(newest()), run }
}

export const queryCommands = {
  ask: {
    title: 'Query the provider',
    menu: 'Case',
    keys: ['Q'],
    when: isEditable,
    run: () => showQueryDraft(useOpenCase.getState().selectedCode),
  },
  copy: queryCommand('Copy the query', ['$mod+Shift+C'], copyQuery),
  answer: queryCommand('Record the answer', ['Shift+Q'], askForAnswer),
} satisfies Record<string, Command>
