export const actions = {};

export const queries = {};
