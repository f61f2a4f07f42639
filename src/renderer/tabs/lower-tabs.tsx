import './tabs.css'
import type { ComponentType } from 'react'
import type { Case } from '../../shared/case.ts'
import { CodeBook } from '../book/code-book.tsx'
import { Guidelines } from '../book/guidelines.tsx'
import { Queries, QueryTools } from '../queries/queries-tab.tsx'
import { Tabs } from '../ui/tabs.tsx'
import { showLowerTab, useLowerTab } from './lower-tab.ts'
import { Trajectory, TrajectoryTools } from './trajectory.tsx'

type CasePart = ComponentType<{ current: Case }>

/** The tabs under the note. `Tools` is shown in the tab bar while its tab is. */
const TABS: { id: string; title: string; Content: CasePart; Tools?: CasePart }[] = [
  { id: 'trajectory', title: 'Trajectory', Content: Trajectory, Tools: TrajectoryTools },
  { id: 'book', title: 'Code book', Content: CodeBook },
  { id: 'guidelines', title: 'Guidelines', Content: Guidelines },
  { id: 'queries', title: 'Queries', Content: Queries, Tools: QueryTools },
]

export function LowerTabs({ current }: { current: Case }) {
  const { id } = useLowerTab()
  const { Content, Tools } = TABS.find((tab) => tab.id === id) ?? {}
  return (
    <Tabs
      label="Reference"
      tabs={TABS}
      current={id}
      onChoose={showLowerTab}
      tools={Tools && <Tools current={current} />}
    >
      {Content && <Content current={current} />}
    </Tabs>
  )
}
