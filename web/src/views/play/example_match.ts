export const MATCH = "";
