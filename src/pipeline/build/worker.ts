import { parentPort } from 'node:worker_threads'
import { makeActor, type Job } from './makeActor.js'

parentPort!.on('message', async (job: Job) => parentPort!.postMessage(await makeActor(job)))
