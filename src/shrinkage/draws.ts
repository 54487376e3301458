import { indexSampler, latticeColumn } from "../numeric/quasi-random";
import type { Random } from "../numeric/random";
import type { ShareSampler } from "./block";
import type { PrecisionPosterior } from "./precision";

export interface StratumDraws {
  precisions: Float64Array;
  /** For each member, its share w in each draw. */
  shares: Float64Array[];
}

/** Returns batches of independent quasi-random draws of τ and the shares, for each stratum. There is no Markov chain. */
export function batchDrawer(strata: readonly PrecisionPosterior[]): (size: number, random: Random) => StratumDraws[] {
  const prepared = strata.map(({ nodes, blocks }) => ({
    nodes,
    blocks,
    pickNode: indexSampler(nodes.map((node) => node.weight)),
    samplers: blocks.map(() => new Array<ShareSampler | undefined>(nodes.length)),
  }));
  return (size, random) => {
    let dimension = 0;
    return prepared.map(({ nodes, blocks, pickNode, samplers }) => {
      const picked = latticeColumn(size, dimension++, random).map(pickNode);
      const shares = blocks.flatMap(({ members }, block) => {
        const uniforms = latticeColumn(size, dimension++, random);
        const [columns, drawn] = [members.map(() => new Float64Array(size)), new Float64Array(members.length)];
        for (let draw = 0; draw < size; draw++) {
          const node = picked[draw] | 0;
          (samplers[block][node] ??= nodes[node].conditionals[block].sampler())(uniforms[draw], random, drawn);
          for (let member = 0; member < drawn.length; member++) columns[member][draw] = drawn[member];
        }
        return columns;
      });
      return { precisions: picked.map((node) => nodes[node].precision), shares };
    });
  };
}
