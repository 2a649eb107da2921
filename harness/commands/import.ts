/** `run-cases import`: stores the problems that Competitive Companion sends. */
import { storeTask, type Task } from '../project/import';
import { forgetListings } from '../project/listing';
import { checkedName } from '../project/names';
import { reportFault } from '../report/faults';
import { reportImported, reportListening } from '../report/new-problems';
import { listen } from './companion';

export async function importProblems(
  given: string | undefined,
  port: number,
  commands: string[],
): Promise<never> {
  const contest = given === undefined ? '' : checkedName(given, 'contest', commands);
  const store = (task: Task): void => {
    // The user may have renamed or removed problems since the last one came.
    forgetListings();
    reportImported(task, storeTask(task, contest, commands));
  };
  reportListening(await listen(port, store, reportFault));
  return new Promise(() => {});
}
