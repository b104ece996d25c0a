#pragma once

#ifndef RADIUS
#error "the host defines RADIUS"
#endif

#define WIDTH (2 * RADIUS + 1)
