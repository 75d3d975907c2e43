export const EXIT = { failedCheck: 1, badInput: 2, inconclusive: 3, signalled: 128 } as const;
