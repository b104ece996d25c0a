package main

import (
	"encoding/json"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/device"
)

const deviceHelp = "a device's number, type (cpu, gpu) or part of its name"

func devicesCommand() *cli.Command {
	return &cli.Command{
		Name:  "devices",
		Usage: "show the devices and what they support",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "json", Usage: "write descriptions that oclcc --device reads"},
			&cli.StringFlag{Name: "device", Usage: "show only the one with this `SELECTOR`: " + deviceHelp},
		},
		OnUsageError: usageError,
		Action:       listDevices,
	}
}

func listDevices(c *cli.Context) error {
	if c.Args().Present() {
		return fmt.Errorf("devices takes no arguments; select one with --device %s", c.Args().First())
	}
	devices, err := cl.Devices()
	if err != nil {
		return err
	}
	if c.IsSet("device") {
		d, err := cl.FindDevice(c.String("device"))
		if err != nil {
			return err
		}
		devices = []*cl.Device{d}
	}
	if !c.Bool("json") {
		return writeTable(c.App.Writer, devices)
	}
	encoder := json.NewEncoder(c.App.Writer)
	encoder.SetIndent("", "  ")
	return encoder.Encode(devices)
}

func writeTable(w io.Writer, devices []*cl.Device) error {
	// A bad OCLCC_DEVICE leaves no default, and this table is how to mend it.
	preferred, _ := cl.DefaultDevice()
	answer := map[bool]string{true: "yes", false: "no"}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "#\tDEVICE\tPLATFORM\tTYPE\tOPENCL\tSPIR-V\tPIPES\tSUB-GROUPS\tGENERIC\tFORM")
	for _, d := range devices {
		fmt.Fprintf(table, "%d%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\n",
			d.Index, map[bool]string{true: "*"}[d == preferred], d.Name, d.Platform, d.Type, d.OpenCL, versionSpan(d.SPIRV),
			answer[d.Pipes], answer[d.SubGroups], answer[d.GenericAddressSpace], device.Choose(&d.Description))
	}
	return table.Flush()
}

func versionSpan(versions []device.Version) string {
	switch len(versions) {
	case 0:
		return "no"
	case 1:
		return versions[0].String()
	}
	return fmt.Sprintf("%s-%s", versions[0], versions[len(versions)-1])
}
