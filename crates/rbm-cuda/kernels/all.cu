// Every kernel. all.ptx is this file, compiled.

#include "anneal.cuh"
#include "ascend.cuh"
#include "enumerate.cuh"
#include "gradient.cuh"
#include "half_step.cuh"
#include "rows.cuh"
#include "temper.cuh"
#include "weigh.cuh"
