export const towerJobs = {};
