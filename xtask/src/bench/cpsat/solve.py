"""Looks for two solutions of a CP-SAT model that differ in some of its variables, with one worker.

The arguments are the model in text form, a cap in seconds, and the indices of those variables. It prints one line of JSON.
"""

import json
import sys
import time

from ortools.sat.python import cp_model

path, cap, *indices = sys.argv[1:]
model = cp_model.CpModel()
with open(path, encoding="utf-8") as file:
    model.proto.parse_text_format(file.read())
shown = [model.get_int_var_from_proto_index(int(index)) for index in indices]

solutions, seconds, is_finished = [], 0.0, True
while len(solutions) < 2:
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = max(float(cap) - seconds, 0.0)
    began = time.process_time()
    status = solver.solve(model)
    seconds += time.process_time() - began
    if status == cp_model.MODEL_INVALID:
        sys.exit(model.validate())
    if status in (cp_model.INFEASIBLE, cp_model.UNKNOWN):
        is_finished = status == cp_model.INFEASIBLE
        break
    solutions.append([solver.value(var) for var in shown])
    differs = [model.new_bool_var("") for _ in shown]
    for test, var, value in zip(differs, shown, solutions[-1]):
        model.add(var != value).only_enforce_if(test)
        model.add(var == value).only_enforce_if(~test)
    model.add_bool_or(differs)
print(json.dumps({"solutions": solutions, "is_finished": is_finished, "seconds": seconds}))
