export const REVIEW_NOTICE =
  'Leadterm suggests codes and can be wrong. A qualified coder must review every code before it is billed or reported.'
