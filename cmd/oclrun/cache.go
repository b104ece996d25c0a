package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/oclcc/oclcc/internal/builds"
)

func cacheCommand() *cli.Command {
	return &cli.Command{
		Name:         "cache",
		Usage:        "show the cache of drivers' binaries",
		OnUsageError: usageError,
		Action:       showCache,
		Subcommands: []*cli.Command{{
			Name:         "clear",
			Usage:        "empty the cache",
			OnUsageError: usageError,
			Action: func(c *cli.Context) error {
				if c.Args().Present() {
					return fmt.Errorf("cache clear takes no arguments; %s names the cache", builds.CacheVariable)
				}
				if err := builds.UserCache().Clear(); err != nil {
					return err
				}
				return showCache(c)
			},
		}},
	}
}

func showCache(c *cli.Context) error {
	if c.Args().Present() {
		return fmt.Errorf("unknown command %q; there are cache and cache clear", c.Args().First())
	}
	cache := builds.UserCache()
	if cache.Dir == "" {
		_, err := fmt.Fprintf(c.App.Writer, "the cache is off; set %s to a folder to turn it on\n", builds.CacheVariable)
		return err
	}
	entries, size, err := cache.Usage()
	if err == nil {
		const mebibyte = 1 << 20
		_, err = fmt.Fprintf(c.App.Writer, "folder:   %s\nentries:  %d\nsize:     %.1f of %d MiB\n", cache.Dir, entries, float64(size)/mebibyte, builds.CacheLimit/mebibyte)
	}
	return err
}
