import { Tabs as Radix } from 'radix-ui'
import type { ReactNode } from 'react'

interface TabsProps {
  label: string
  tabs: { id: string; title: ReactNode }[]
  current: string
  onChoose(id: string): void
  /** Shown at the far end of the tab bar. */
  tools?: ReactNode
  /** The current tab's content. */
  children: ReactNode
}

export function Tabs({ label, tabs, current, onChoose, tools, children }: TabsProps) {
  return (
    <Radix.Root className="pane" value={current} onValueChange={onChoose}>
      <div className="pane-bar">
        <Radix.List className="tabs" aria-label={label}>
          {tabs.map(({ id, title }) => (
            <Radix.Trigger key={id} value={id}>
              {title}
            </Radix.Trigger>
          ))}
        </Radix.List>
        {tools}
      </div>
      <Radix.Content className="pane-body" value={current}>
        {children}
      </Radix.Content>
    </Radix.Root>
  )
}
