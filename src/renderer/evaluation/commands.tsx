import type { Command } from '../commands/command.ts'
import { showDialog } from '../ui/dialog.tsx'

/** Loaded on first use, since it brings the chart library. */
async function showEvaluations(): Promise<void> {
  const { EvaluationScreen } = await import('./evaluation-screen.tsx')
  showDialog(<EvaluationScreen />)
}

export const evaluationCommands = {
  open: { title: 'Evaluation', menu: 'View', run: showEvaluations },
} satisfies Record<string, Command>
