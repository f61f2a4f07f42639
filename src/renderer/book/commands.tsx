import { flushSync } from 'react-dom'
import { hasCase, selectedRow } from '../case/open-case.ts'
import type { Command } from '../commands/command.ts'
import { showSettings } from '../settings/settings-dialog.tsx'
import { showLowerTab } from '../tabs/lower-tab.ts'
import { Dialog, showDialog } from '../ui/dialog.tsx'
import { CodeBook } from './code-book.tsx'
import { chooseSection, Guidelines } from './guidelines.tsx'
import { goTo, openPage, type View } from './place.ts'

/** Under the note, or with no case open in a dialog. */
function reveal(tab: 'book' | 'guidelines', focus: string): void {
  if (hasCase()) {
    flushSync(() => showLowerTab(tab))
    const focused = document.querySelector<HTMLElement>(`.book ${focus}`)
    focused?.focus()
    if (focused instanceof HTMLInputElement) focused.select()
  } else {
    showDialog(
      <Dialog title={tab === 'book' ? 'Code book' : 'Guidelines'} size="wide">
        {tab === 'book' ? <CodeBook /> : <Guidelines />}
      </Dialog>,
    )
  }
}

export function showTabular(id?: string): void {
  openPage(id)
  reveal('book', '.book-body')
}

export function showGuideline(number: string): void {
  chooseSection(number)
  reveal('guidelines', '.guideline-text')
}

const browse = (title: string, view: View): Command => ({
  title,
  menu: 'View',
  run: () => {
    goTo({ view })
    reveal('book', 'input')
  },
})

export const bookCommands = {
  book: { title: 'Go to the code book', menu: 'Go', keys: ['B', '$mod+B'], run: () => reveal('book', 'input') },
  guidelines: {
    title: 'Go to the guidelines',
    menu: 'Go',
    keys: ['G', '$mod+G'],
    run: () => reveal('guidelines', 'input'),
  },
  tabular: {
    title: 'Show the code in the Tabular',
    menu: 'Code',
    keys: ['Shift+B'],
    when: () => selectedRow() !== undefined,
    run: () => showTabular(selectedRow()?.code),
  },
  index: browse('Browse the Alphabetic Index', 'index'),
  external: browse('Browse the external cause index', 'external'),
  drugs: browse('Browse the drug table', 'drug'),
  neoplasms: browse('Browse the neoplasm table', 'neoplasm'),
  chapters: browse('Browse the Tabular List', 'tabular'),
  trajectory: { title: 'Show the trajectory', menu: 'View', when: hasCase, run: () => showLowerTab('trajectory') },
  releases: { title: 'Manage releases', menu: 'File', run: () => showSettings('release') },
} satisfies Record<string, Command>
