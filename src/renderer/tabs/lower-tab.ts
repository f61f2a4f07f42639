/** Which tab is under the note. It imports no tab, so that any of them, and any command, can use it. */
import { createRef } from 'react'
import type { PanelImperativeHandle } from 'react-resizable-panels'
import { create } from 'zustand'

export const useLowerTab = create(() => ({ id: 'trajectory' }))

const TALL_TABS = ['book', 'guidelines']
const TALL_PERCENT = 60

export const lowerPanel = createRef<PanelImperativeHandle>()
let percentBefore: number | undefined

/** A tab that is for reading borrows height from the note, and gives it back. */
export function showLowerTab(id: string): void {
  useLowerTab.setState({ id })
  const panel = lowerPanel.current
  if (!panel) return
  const percent = panel.getSize().asPercentage
  if (!TALL_TABS.includes(id)) {
    if (percentBefore !== undefined) panel.resize(`${percentBefore}%`)
    percentBefore = undefined
  } else if (percent < TALL_PERCENT) {
    percentBefore ??= percent
    panel.resize(`${TALL_PERCENT}%`)
  }
}
