import { bookCommands } from '../book/commands.tsx'
import { caseCommands } from '../case/commands.tsx'
import { codeCommands } from '../codes/commands.tsx'
import { evaluationCommands } from '../evaluation/commands.tsx'
import { exportCommands } from '../export/commands.tsx'
import { intakeCommands } from '../intake/commands.tsx'
import { modelCommands } from '../models/commands.tsx'
import { noteCommands } from '../note/commands.tsx'
import { privacyCommands } from '../privacy/commands.tsx'
import { queryCommands } from '../queries/commands.tsx'
import { worklistCommands } from '../worklist/commands.tsx'
import { appCommands } from './app-commands.tsx'
import { type Command, MENUS } from './command.ts'

/** In menu order. A function, because the palette is itself one of the commands. */
export const allCommands = (): Command[] =>
  [
    intakeCommands,
    caseCommands,
    queryCommands,
    exportCommands,
    codeCommands,
    noteCommands,
    bookCommands,
    modelCommands,
    worklistCommands,
    evaluationCommands,
    privacyCommands,
    appCommands,
  ]
    .flatMap((feature) => Object.values<Command>(feature))
    .sort((one, other) => MENUS.indexOf(one.menu) - MENUS.indexOf(other.menu))
