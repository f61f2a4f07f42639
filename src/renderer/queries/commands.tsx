import { isOpen } from '../../shared/case-queries.ts'
import { isEditable, useOpenCase, withCase } from '../case/open-case.ts'
import type { Command } from '../commands/command.ts'
import { showDialog } from '../ui/dialog.tsx'
import { AnswerDialog } from './answer-dialog.tsx'
import { showQueryDraft } from './query-dialog.tsx'

const openQuery = () => useOpenCase.getState().current?.queries.find(isOpen)

export const queryCommands = {
  ask: {
    title: 'Query the provider',
    menu: 'Case',
    keys: ['Q'],
    when: isEditable,
    run: () => showQueryDraft(useOpenCase.getState().selectedCode),
  },
  answer: {
    title: 'Record the answer to a query',
    menu: 'Case',
    keys: ['Shift+Q'],
    when: () => Boolean(openQuery()),
    run: withCase(({ id }) => {
      const query = openQuery()
      if (query) showDialog(<AnswerDialog id={id} query={query} />)
    }),
  },
} satisfies Record<string, Command>
