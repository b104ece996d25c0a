package sim

import (
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/oclcc/oclcc/internal/driver"
	"github.com/oclcc/oclcc/internal/driver/order"
	"github.com/oclcc/oclcc/sim/internal/fault"
	"github.com/oclcc/oclcc/sim/internal/memory"
)

// A session is an OpenCL context. The name leaves "context" to Go's package.
type session struct {
	collected
	graph order.Graph

	unchecked Check
	timeout   time.Duration
	output    io.Writer
	onFailure func(error)

	mu     sync.Mutex
	shared map[*shared]*memory.Buffer
}

func (simulator) NewContext(options driver.ContextOptions) (driver.Context, error) {
	s := &session{output: options.Output, onFailure: options.OnFailure, shared: map[*shared]*memory.Buffer{}}
	if s.output == nil {
		s.output = os.Stdout
	}
	asked, err := fault.ParseChecks(strings.Join(options.Unchecked, ","))
	if err != nil {
		return nil, driver.Refuse(driver.ErrInvalidValue, "%v", err)
	}
	if s.unchecked, err = fault.ParseChecks(os.Getenv(UncheckedVariable)); err != nil {
		return nil, driver.Refuse(driver.ErrInvalidValue, "%s: %v", UncheckedVariable, err)
	}
	s.unchecked |= asked
	if limit := os.Getenv(TimeoutVariable); limit != "" {
		if s.timeout, err = time.ParseDuration(limit); err != nil || s.timeout < 0 {
			return nil, fmt.Errorf("%s: %q is not a time such as 30s (%w)", TimeoutVariable, limit, driver.ErrInvalidValue)
		}
	}
	return s, nil
}

// sharedMemory returns the allocations that a kernel can reach by their addresses.
func (s *session) sharedMemory() []*memory.Buffer {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Values(s.shared))
}
