#!/usr/bin/env bash
# A Slurm array job that runs the qualification plan, a shard for each task:
#   sbatch --array=0-7 --gres=gpu:8 scripts/qualify.sbatch DIR [OPTION]...
# The options go to hip-graph-cts, which is on PATH or named by HIP_GRAPH_CTS. Every node must reach it and DIR.
# To finish shards that were cut short, submit the same command again.
#SBATCH --job-name=hip-graph-cts
#SBATCH --nodes=1
#SBATCH --exclusive
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

out=${1:?name the folder for the results}
: "${SLURM_ARRAY_TASK_COUNT:?submit this with sbatch --array=0-N}"
index=$(((SLURM_ARRAY_TASK_ID - SLURM_ARRAY_TASK_MIN) / ${SLURM_ARRAY_TASK_STEP:-1}))

exec "${HIP_GRAPH_CTS:-hip-graph-cts}" --plan qualification --resume --out "$out/shard-$index" \
  --shard-count "$SLURM_ARRAY_TASK_COUNT" --shard-index "$index" "${@:2}"
