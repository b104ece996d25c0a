package builds

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

// Go ignores SIGXFSZ and gets EFBIG, where a C host would have died.
func TestNoWritePassesTheLimitOnFiles(t *testing.T) {
	var was syscall.Rlimit
	check(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &was))
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 4 << 20, Max: was.Max}))
	defer func() { check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &was)) }()
	c := Cache{t.TempDir(), CacheLimit}
	check(t, c.put(key{1}, contents(1, 1<<20)))
	if err := c.put(key{2}, contents(2, 5<<20)); err == nil || errors.Is(err, syscall.EFBIG) {
		t.Errorf("got %v", err)
	}
}

func TestTheTallyLeadsNowhereElse(t *testing.T) {
	c, other := Cache{t.TempDir(), CacheLimit}, filepath.Join(t.TempDir(), "other")
	check(t, os.WriteFile(other, nil, 0o600))
	check(t, os.Symlink(other, filepath.Join(c.Dir, tallyName)))
	check(t, c.put(key{1}, []byte("code")))
	if info, err := os.Stat(other); err != nil || info.Size() != 0 || c.get(key{1}) == nil {
		t.Errorf("the other file is %v, %v", info, err)
	}
}
