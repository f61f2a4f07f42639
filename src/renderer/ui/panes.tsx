import type { ReactNode } from 'react'
import { Group } from 'react-resizable-panels'
import { changeSettings, useSettings } from '../settings/settings.ts'

interface PanesProps {
  id: string
  orientation?: 'horizontal' | 'vertical'
  children: ReactNode
}

/** A group of resizable panes whose sizes are remembered. */
export function Panes({ id, ...group }: PanesProps) {
  const layouts = () => useSettings.getState().layouts
  return (
    <Group
      {...group}
      id={id}
      defaultLayout={layouts()[id]}
      onLayoutChanged={(layout, { isUserInteraction }) =>
        isUserInteraction && changeSettings({ layouts: { ...layouts(), [id]: layout } })
      }
    />
  )
}
