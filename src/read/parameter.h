// A parameter's value as comments and --set spell it: VALUE [LOW, HIGH] dark VALUE.
#pragma once

#include "ir/ir.h"

// Reads the parameter's default, and its range and dark value if they are given.
bool parameter_parse(Node *parameter, const char *text, Location where, Log *log);
