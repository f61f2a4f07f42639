import { hasCase, isEditable, useOpenCase } from '../case/open-case.ts'
import type { Command } from '../commands/command.ts'
import { showDialog } from '../ui/dialog.tsx'
import { useWorklist } from '../worklist/worklist.ts'
import { ExportDialog } from './export-dialog.tsx'

export const exportCommands = {
  exportCase: {
    title: 'Export this case',
    menu: 'File',
    keys: ['$mod+E'],
    when: () => hasCase() && !isEditable(),
    run: () => showDialog(<ExportDialog caseId={useOpenCase.getState().current?.id} />),
  },
  exportSigned: {
    title: 'Export all signed cases',
    menu: 'File',
    keys: ['$mod+Shift+E'],
    when: () => Boolean(useWorklist.getState().counts.signed),
    run: () => showDialog(<ExportDialog />),
  },
} satisfies Record<string, Command>
