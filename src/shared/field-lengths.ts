/** Apart from the contract, so that the window's fields can use them without loading its schemas. */

export const MAX_QUERY_LENGTH = 500
export const MIN_PASSPHRASE_LENGTH = 12
