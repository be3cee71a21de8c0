// The natives of time-zone.cpp. Times and offsets are in seconds.

declare function $resetTimeZone(): void;
declare function $localTimeZone(): string;
declare function $canonicalTimeZone(name: string, withAliases: boolean): string | undefined;
declare function $timeZones(): string[];
declare function $zoneOffset(zone: string, second: number): number;
declare function $zoneTransition(zone: string, second: number, forward: boolean): number | undefined;
declare function $zoneDatabaseVersion(): string;
