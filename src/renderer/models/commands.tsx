import type { Case } from '../../shared/case.ts'
import { hasCase, useOpenCase } from '../case/open-case.ts'
import { requireSaved } from '../case/saving.ts'
import type { Command } from '../commands/command.ts'
import { showDialog } from '../ui/dialog.tsx'
import { AskDialog } from './ask-dialog.tsx'
import { OutgoingDialog } from './outgoing.tsx'

/** What is sent is read from the store, so the last edit must have reached it. */
const showWhenSaved = (dialogFor: (current: Case, code: string) => React.ReactElement) => async (): Promise<void> => {
  await requireSaved()
  const { current, selectedCode = '' } = useOpenCase.getState()
  if (current) showDialog(dialogFor(current, selectedCode))
}

export const modelCommands = {
  ask: {
    title: 'Ask about a code',
    menu: 'Code',
    keys: ['Shift+W'],
    when: hasCase,
    run: showWhenSaved(({ id }, code) => <AskDialog id={id} firstCode={code} />),
  },
  outgoing: {
    title: 'Show what a model is sent',
    menu: 'Case',
    when: hasCase,
    run: showWhenSaved(({ id }) => <OutgoingDialog id={id} />),
  },
} satisfies Record<string, Command>
