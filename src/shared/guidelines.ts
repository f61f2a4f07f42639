/** The Official Guidelines, as the window and the agent's tools see them. */

export interface GuidelineHeading {
  /** As cited: `I.C.9.a.1`, `II.H`, `Appendix I`. */
  number: string
  parent: string | null
  title: string
}

export interface GuidelineSection extends GuidelineHeading {
  /** Its own text, without its subsections'. A blank line parts paragraphs. */
  text: string
}
