import { hasCase } from '../case/open-case.ts'
import type { Command } from '../commands/command.ts'
import { AskDialog } from './ask-dialog.tsx'
import { outgoingCommand } from './outgoing.tsx'
import { showWhenSaved } from './show-when-saved.ts'

export const modelCommands = {
  ask: {
    title: 'Ask about a code',
    menu: 'Code',
    keys: ['Shift+W'],
    when: hasCase,
    run: showWhenSaved(({ id }, code) => <AskDialog id={id} firstCode={code} />),
  },
  outgoing: outgoingCommand,
} satisfies Record<string, Command>
