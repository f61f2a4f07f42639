import { call, on } from '../api.ts'
import { closeCase, hasCase, openCase } from '../case/open-case.ts'
import type { Command } from '../commands/command.ts'
import { announce } from '../shell/notices.tsx'
import { showDialog } from '../ui/dialog.tsx'
import { count } from '../ui/format.ts'
import { refreshWorklist } from '../worklist/worklist.ts'
import { ImportReportDialog } from './import-report.tsx'

export const intakeCommands = {
  newCase: { title: 'New case', menu: 'File', keys: ['$mod+N'], run: closeCase },
  openFiles: { title: 'Open files', menu: 'File', keys: ['$mod+O'], run: () => call('intake.openFiles') },
} satisfies Record<string, Command>

on('intake.finished', async (report) => {
  if (report.refused.length) showDialog(<ImportReportDialog {...report} />)
  else announce(`Imported ${count(report.imported, 'case')}.`)
  await refreshWorklist()
  if (report.firstCaseId && (report.imported === 1 || !hasCase())) await openCase(report.firstCaseId)
})
