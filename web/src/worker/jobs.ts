// Every job that a worker runs: a function of a scope and plain data, which gives plain data.
import { clearsJobs } from "../views/clears/jobs";
import { mosaicJobs } from "../views/mosaic/jobs";
import { playJobs } from "../views/play/jobs";
import { tileJobs } from "../views/tile/jobs";
import { towerJobs } from "../views/tower/jobs";

export const jobs = { ...tileJobs, ...mosaicJobs, ...playJobs, ...clearsJobs, ...towerJobs };

export type JobName = keyof typeof jobs;
export type InputOf<Name extends JobName> = Parameters<(typeof jobs)[Name]>[1];
export type ResultOf<Name extends JobName> = Awaited<ReturnType<(typeof jobs)[Name]>>;
