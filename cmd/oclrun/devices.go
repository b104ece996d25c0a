package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/preprocess"
)

const deviceHelp = "a number, cpu, gpu, sim, part of a name, or a file from devices --json"

func devicesCommand() *cli.Command {
	return &cli.Command{
		Name:  "devices",
		Usage: "show the devices and what they support",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "json", Usage: "write descriptions that oclcc --device reads"},
			&cli.StringFlag{Name: "device", Usage: "show only this `DEVICE`: " + deviceHelp},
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
		d, err := findDevice(c.String("device"))
		if err != nil {
			return err
		}
		devices = []*cl.Device{d}
	} else if devices[0].IsSimulator() {
		fmt.Fprintln(c.App.ErrWriter, "oclrun: note: there is no OpenCL driver; for speed, install your GPU's, or a CPU runtime such as PoCL")
	}
	if !c.Bool("json") {
		return writeTable(c.App.Writer, devices)
	}
	// Beside a driver's one device, the simulator would make a file that oclcc refuses.
	if len(devices) > 1 {
		devices = slices.DeleteFunc(devices, (*cl.Device).IsSimulator)
	}
	encoder := json.NewEncoder(c.App.Writer)
	encoder.SetIndent("", "  ")
	return encoder.Encode(devices)
}

// findDevice takes a selector, or a device's description, which stands for that device if it is installed here.
func findDevice(choice string) (*cl.Device, error) {
	data, err := os.ReadFile(choice)
	if !strings.HasSuffix(choice, ".json") && (err != nil || !strings.ContainsAny(choice, `./\`)) {
		return cl.FindDevice(choice)
	} else if err != nil {
		return nil, err
	}
	text, err := preprocess.Decode(string(data))
	var want *device.Description
	if err == nil {
		want, err = device.Parse([]byte(text))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", choice, err)
	}
	devices, err := cl.Devices()
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(devices, func(d *cl.Device) bool { return d.Name == want.Name && d.Platform == want.Platform }); i >= 0 {
		return devices[i], nil
	}
	return nil, fmt.Errorf("%s describes %s (%s), which is not installed here; oclcc --device=%[1]s can still compile for it",
		choice, diag.Printable(want.Name), diag.Printable(want.Platform))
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
